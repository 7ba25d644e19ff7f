
// A column has a title and `value`, by which it sorts. `show` makes its cell from the value and the
// item; without that, the value is the cell's text.
class Table {
  constructor(columns, list, sortedBy) {
    this.columns = columns.filter(Boolean);
    this.items = list.items;
    this.wanted = '';
    this.body = element('tbody');
    this.heads = this.columns.map((column, place) => element(column.isText ? 'th.text' : 'th', {scope: 'col'},
      element('button', {type: 'button', onclick: () => this.sort(place)}, column.title)));
    this.node = element('div', {},
      element('div.scroller', {}, element('table', {},
        element('thead', {}, element('tr', {}, this.heads)), this.body)),
      list.count > list.items.length && element('p.hint', {},
        `The ${count(list.items.length)} largest of ${count(list.count)}; report --json lists more.`));
    this.sort(this.columns.findIndex((column) => column.title === sortedBy));
  }

  sort(place) {
    const {value, isText} = this.columns[place];
    this.rising = place === this.sorted ? !this.rising : Boolean(isText);
    this.sorted = place;
    for (const head of this.heads) head.removeAttribute('aria-sort');
    this.heads[place].setAttribute('aria-sort', this.rising ? 'ascending' : 'descending');
    const {compare: compareTexts} = new Intl.Collator('en', {numeric: true});
    const compare = (a, b) => (typeof a === 'string' ? compareTexts(a, b) : (a ?? -1) - (b ?? -1));
    this.items.sort((a, b) => compare(value(a), value(b)) * (this.rising ? 1 : -1));
    this.fill();
  }

  filter(text) {
    this.wanted = text.trim().toLowerCase();
    this.fill();
  }

  fill() {
    const isWanted = (item) => this.columns.some(({isText, value}) =>
      isText && String(value(item)).toLowerCase().includes(this.wanted));
    const cell = ({value, show = String, isText, isBar}, item) => {
      const content = value(item) === undefined ? '' : show(value(item), item);
      return isBar ? element('td.wide', {}, content)
        : isText ? element('td.text', {title: value(item)}, content) : element('td', {}, content);
    };
    this.body.replaceChildren(...this.items.filter(isWanted).map((item) =>
      element('tr', {}, this.columns.map((column) => cell(column, item)))));
  }

  searchBox(label) {
    return this.items.length > 12 && element('input', {
      type: 'search', placeholder: 'Filter', 'aria-label': label,
      oninput: (event) => this.filter(event.target.value),
    });
  }
}

const textColumn = (title, value, show) => ({title, value, show, isText: true});
const numberColumn = (title, key, show) => ({title, value: (item) => item[key], show});

function barColumn(title, key, items, colorOf) {
  const most = largest(items.map((item) => item[key]));
  const show = (value, item) => meter([[shareOf(value, most), colorOf(item)]]);
  return {...numberColumn(title, key, show), isBar: true};
}

const counterColumns = (items) =>
  [...new Set(items.flatMap((item) => Object.keys(item.counters)))].map((name) => ({
    title: name, value: (item) => item.counters[name], show: name === 'cpu-time' ? duration : compact,
  }));
