// The game scene's HUD, the same for every contender.

export const TEXT_AREA = [0, 0, 400, 32];
export const BAR_WIDTH = 32;
export const BAR_HEIGHT = 4;

export function drawText(context, frame) {
  context.font = '16px sans-serif';
  context.fillStyle = '#fff';
  context.fillText(`Gold ${frame}    Wood 120    Day 1`, 12, 22);
}

export function drawBar(context, x, y, walker) {
  context.fillStyle = '#300';
  context.fillRect(x, y, BAR_WIDTH, BAR_HEIGHT);
  context.fillStyle = '#e33';
  context.fillRect(x, y, 4 + (walker % 28), BAR_HEIGHT);
}
