/** Runs `action`, and starts the message of any error with the place in the map that it is about. */
export function within<T>(place: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Error(`${place}: ${(error as Error).message}`);
  }
}
