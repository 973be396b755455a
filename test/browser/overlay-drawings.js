// Things for a layer's handler to draw on 320×240 points. Each reaches squares that its bare coordinates do not.
// They run in this order on one layer, so each also shows that the one before has left no pixel or state behind.

const square = T.paint(70, 70, (context) => context.fillRect(0, 0, 70, 70));
const image = Object.assign(new Image(), { src: square.toDataURL() });
await image.decode();

const stroked = (style, trace) => (context) => {
  Object.assign(context, style);
  trace(context);
  context.stroke();
};
const text = (style) => (context) =>
  Object.assign(context, { font: 'italic 50px serif', ...style }).fillText('Åfjy', 160, 120);

export const DRAWINGS = {
  'negative sizes': (context) => context.fillRect(200, 150, -90, -70),
  'numbers as text': (context) => context.fillRect('40', '50', '90', '70'),
  'partly off the canvas': (context) => context.fillRect(-1e9, 200, 2e9, 1e3),
  rotated(context) {
    context.fillRect(0, 0, 2, 2);
    context.translate(160, 120);
    context.rotate(2);
    context.fillRect(20, 0, 90, 40);
  },
  restored(context) {
    context.save();
    context.translate(200, 0);
    context.fillRect(0, 0, 9, 9);
    context.restore();
    context.restore();
    context.fillRect(0, 100, 9, 9);
  },
  'a clip and states left behind'(context) {
    context.rect(0, 0, 20, 20);
    context.clip();
    context.globalAlpha = 0.5;
    context.save();
    context.fillRect(0, 0, 99, 99);
  },
  'a thick frame': (context) => Object.assign(context, { lineWidth: 80 }).strokeRect(150, 110, 9, 9),
  'a sharp mitre': stroked({ lineWidth: 20, miterLimit: 11 }, (context) => {
    for (const [x, y] of [
      [20, 100],
      [120, 112],
      [20, 124],
    ])
      context.lineTo(x, y);
  }),
  curves: stroked({}, (context) => {
    context.moveTo(10, 10);
    context.bezierCurveTo(300, 0, 300, 200, 20, 20);
    context.quadraticCurveTo(0, 400, 30, 10);
  }),
  arc: stroked({}, (context) => context.arc(160, 120, 90, 0, 7)),
  ellipse: stroked({}, (context) => context.ellipse(160, 120, 10, 100, 1, 0, 7)),
  arcTo: stroked({}, (context) => {
    context.moveTo(10, 10);
    context.arcTo(20, 10, 10, 14, 40);
  }),
  'a path made under another transform'(context) {
    context.translate(200, 100);
    context.roundRect(0, 0, 50, 50, 9);
    context.resetTransform();
    context.fill('evenodd');
  },
  Path2D: (context) => context.fill(new Path2D('M100 100h99v99z')),
  shadow: (context) =>
    Object.assign(context, { shadowColor: '#000', shadowBlur: 30, shadowOffsetX: 90 }).fillRect(-40, 99, 50, 30),
  filter: (context) => Object.assign(context, { filter: 'drop-shadow(90px 70px #000)' }).fillRect(9, 9, 20, 20),
  text: text({}),
  'text above and to the left': text({ textAlign: 'right', textBaseline: 'bottom' }),
  'text below': text({ textAlign: 'center', textBaseline: 'top' }),
  'outlined text': (context) => Object.assign(context, { lineWidth: 60, lineJoin: 'round' }).strokeText('o', 99, 99),
  'a canvas': (context) => context.drawImage(square, 30, 30),
  'an image': (context) => context.drawImage(image, 130, 130),
  'part of an image': (context) => context.drawImage(image, 0, 0, 9, 9, 100, 20, 150, 90),
  pixels: (context) => context.putImageData(T.pixels(square), 200, 9),
  'a hole'(context) {
    context.fillRect(20, 20, 200, 200);
    context.clearRect(30, 30, 40, 40);
    context.globalCompositeOperation = 'destination-out';
    context.fillRect(99, 99, 40, 40);
  },
  wiped(context) {
    context.translate(200, 0);
    context.fillRect(0, 0, 9, 9);
    context.canvas.width += 0;
    context.fillStyle = 'red';
    context.fillRect(0, 99, 9, 9);
  },
  'after a wipe': (context) => context.fillRect(250, 200, 9, 9),
};
