// Axes and lines on a canvas.

/** Room for the labels, in pixels. */
const [LEFT, RIGHT, TOP, BOTTOM] = [58, 4, 7, 18];

export interface Scale {
  format: (value: number) => string;
  startsAtZero: boolean;
  /** The least height of the plot, in the measure's unit. */
  leastSpan: number;
}

export interface Line {
  /** Evenly spaced; NaN leaves a gap. */
  values: readonly number[];
  color: string;
  dashes: number[];
  /** A dot on each value. Without one, only a value that stands alone gets a dot. */
  dots?: "filled" | "hollow";
}

/** Three digits, with a prefix for thousands and millions. */
export function withUnit(unit: string): Scale["format"] {
  return (value) => {
    const size = Math.abs(value);
    const [divisor, prefix] = size >= 999_500 ? [1e6, "M"] : size >= 999.5 ? [1e3, "k"] : [1, ""];
    const digits = size < 1 ? value.toFixed(value === 0 ? 0 : 2) : (value / divisor).toPrecision(3);
    return `${digits.replace("-", "−")} ${prefix}${unit}`;
  };
}

/** The plot is `count` values wide, and `labels` stand evenly under it, from end to end. */
export function drawChart(canvas: HTMLCanvasElement, scale: Scale, lines: readonly Line[], count: number, labels: readonly string[]): void {
  const { width, height } = canvas.getBoundingClientRect();
  const context = canvas.getContext("2d");
  if (!context) return;
  const [low, high] = range(lines.flatMap(({ values }) => values).filter(Number.isFinite), scale);
  const x = (share: number): number => LEFT + (width - LEFT - RIGHT) * share;
  const y = (value: number): number => TOP + ((height - TOP - BOTTOM) * (high - value)) / (high - low);

  const [columns, rows] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  context.textBaseline = "middle";
  context.textAlign = "right";
  for (const value of [low, (low + high) / 2, high]) {
    context.fillStyle = "#e1e4ea";
    context.fillRect(LEFT, Math.round(y(value)), width, 1);
    context.fillStyle = "#5b6372";
    context.fillText(scale.format(value), LEFT - 6, y(value));
  }
  for (const [index, label] of labels.entries()) {
    context.textAlign = index === 0 ? "left" : index === labels.length - 1 ? "right" : "center";
    context.fillText(label, x(index / (labels.length - 1)), height - 6);
  }
  for (const line of lines) drawLine(context, line, line.values.map((value, index) => [x(index / (count - 1)), y(value)]));
}

function drawLine(context: CanvasRenderingContext2D, { values, color, dashes, dots }: Line, points: [number, number][]): void {
  const has = (index: number): boolean => Number.isFinite(values[index]);
  Object.assign(context, { lineWidth: 1.75, lineJoin: "round", strokeStyle: color, fillStyle: dots === "hollow" ? "white" : color });
  context.setLineDash(dashes);
  context.beginPath();
  for (const [index, point] of points.entries()) {
    if (has(index - 1)) context.lineTo(...point);
    else context.moveTo(...point);
  }
  context.stroke();
  context.setLineDash([]);
  for (const [index, point] of points.entries()) {
    if (!has(index) || (!dots && (has(index - 1) || has(index + 1)))) continue;
    context.beginPath();
    context.arc(...point, 2.6, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}

/** Round limits around `values`, wide enough that noise looks like noise and the three labels differ. */
function range(values: readonly number[], { startsAtZero, leastSpan }: Scale): [low: number, high: number] {
  if (values.length === 0) return [0, 1];
  const [least, most] = [startsAtZero ? 0 : Math.min(...values), Math.max(...values)];
  const span = Math.max(most - least, 0.04 * Math.abs(most), leastSpan);
  const power = 10 ** Math.floor(Math.log10(span / 2));
  const low = Math.floor(least / power) * power;
  const half = Math.ceil(Math.max(most - low, span) / 2 / power) * power;
  return [low, low + 2 * half];
}
