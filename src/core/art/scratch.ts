/** The pixels that `draw` leaves on a scratch canvas. */
export function paint(
  width: number,
  height: number,
  draw: (context: OffscreenCanvasRenderingContext2D) => void,
): ImageData {
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  draw(context);
  return context.getImageData(0, 0, width, height);
}
