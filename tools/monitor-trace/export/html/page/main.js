
function showPage({report, timeline, flame}) {
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  applyTheme(prefersDark.matches);
  document.title = `${report.job.program} – Lifeline report`;
  const page = document.querySelector('main');
  const model = new TimelineModel(timeline);
  page.append(...[
    titleBlock(report),
    element('div.columns', {}, findingsSection(report), efficiencySection(report, model)),
    report.causal.count > 0 && causalSection(report.causal),
    timelineSection(model, timeline),
    flame && flameSection(flame),
    report.regions.count > 0 && regionsSection(report),
    report.delays.count > 0 && messagesSection(report),
    report.locks.count + report.waits.count > 0 && locksSection(report),
    threadsSection(report),
    report.values.count > 0 && valuesSection(report),
  ].filter(Boolean));
  document.querySelector('nav').append(...[...page.querySelectorAll('section')].map((node) =>
    element('a', {href: `#${node.id}`}, node.querySelector('h2').textContent)));

  // The first pass gives the canvases their heights, which may bring in scroll bars.
  const drawAll = () => [...Drawing.all, ...Drawing.all].forEach((drawing) => drawing.draw());
  const setTheme = (isDark) => { applyTheme(isDark); drawAll(); };
  drawAll();
  addEventListener('resize', drawAll);
  prefersDark.addEventListener('change', () => setTheme(prefersDark.matches));
  document.getElementById('theme').addEventListener('click',
    () => setTheme(document.documentElement.dataset.theme !== 'dark'));
}

showPage(JSON.parse(document.getElementById('data').textContent));
