
// One of the flat lists that timeline_data.cpp describes.
class Pieces {
  constructor(flat, stride) {
    this.length = flat.length / stride;
    this.field = (piece, place) => flat[piece * stride + 2 + place];
    this.begins = new Float64Array(this.length);
    this.ends = new Float64Array(this.length);
    for (let i = 0, last = 0; i < this.length; ++i) {
      this.begins[i] = last + flat[i * stride];
      this.ends[i] = last = this.begins[i] + flat[i * stride + 1];
    }
  }

  firstEndingFrom(time) {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.ends[middle] < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  // The piece at a time, or else one within `slack` of it, or -1.
  at(time, slack) {
    const next = this.firstEndingFrom(time);
    if (next < this.length && this.begins[next] <= time + slack) return next;
    return next > 0 && this.ends[next - 1] >= time - slack ? next - 1 : -1;
  }
}

// Adds to `shares`, for each activity and each of its columns, the part that the activity covers.
function addShares(shares, pieces, from, to) {
  const columns = shares[0].length;
  const scale = columns / (to - from);
  for (let i = pieces.firstEndingFrom(from); i < pieces.length && pieces.begins[i] < to; ++i) {
    const left = Math.max((pieces.begins[i] - from) * scale, 0);
    const right = Math.min((pieces.ends[i] - from) * scale, columns);
    let digits = pieces.field(i, 0);
    for (let activity = 0; digits > 0; ++activity, digits = Math.floor(digits / 65)) {
      const share = digits % 65 / 64;
      for (let x = Math.floor(left); share > 0 && x < right; ++x) {
        shares[activity][x] += share * (Math.min(right, x + 1) - Math.max(left, x));
      }
    }
  }
  return shares;
}

const noShares = (columns) => activities.map(() => new Float32Array(Math.max(columns, 1)));

// The rows, where they lie, and the stretch of time in view.
class TimelineModel {
  static laneHeight = 16;

  constructor(data) {
    this.begin = this.from = data.begin_ns;
    this.end = this.to = Math.max(data.end_ns, data.begin_ns + 1);
    this.names = data.names;
    this.messages = data.messages;
    this.showsMessages = true;
    this.rows = data.rows.map(({owner, name, activity, calls, samples}) => ({
      owner, name,
      activity: new Pieces(activity, 3),
      lanes: [...calls, samples].filter((lane) => lane.length).map((lane) => new Pieces(lane, 5)),
    }));
    this.hasOneOwner = this.rows.every((row) => row.owner === this.rows[0].owner);
    this.stripHeight = this.rows.length > 24 ? 12 : 18;
    const fitsOpen = sum(this.rows.map((row) => 2 + row.lanes.length)) <= 36;
    this.openAll(fitsOpen);
  }

  openAll(isOpen) {
    for (const row of this.rows) row.isOpen = isOpen;
    this.layOut();
  }

  layOut() {
    const gap = this.rows.length > 24 ? 3 : 8;
    this.height = 8;
    for (const row of this.rows) {
      row.top = this.height;
      row.shownLanes = row.isOpen ? row.lanes : [];
      row.lanesTop = row.top + this.stripHeight + 2;
      row.bottom = row.top + this.stripHeight + (row.shownLanes.length && 2 + row.shownLanes.length * TimelineModel.laneHeight);
      this.height = row.bottom + gap;
    }
  }

  // The nearest view to this one that lies in the run.
  bounded(from, to) {
    const span = clamp(to - from, Math.min(20, this.end - this.begin), this.end - this.begin);
    const start = clamp((from + to - span) / 2, this.begin, this.end - span);
    return [start, start + span];
  }

  rowAt(y) { return this.rows.find((row) => row.top - 1 <= y && y < row.bottom + 2); }

  sliceAt(row, y, time, slack) {
    const lane = row.shownLanes[Math.floor((y - row.lanesTop) / TimelineModel.laneHeight)];
    const i = lane ? lane.at(time, slack) : -1;
    return i < 0 ? null : this.slice(lane, i);
  }

  slice(lane, i) {
    const [name, kind] = this.names[lane.field(i, 0)];
    const calls = lane.field(i, 1);
    return {name, kind, begin: lane.begins[i], end: lane.ends[i], count: Math.abs(calls),
      isMixed: calls < 0, busy: lane.field(i, 2) / 100};
  }
}
