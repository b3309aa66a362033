export type Queue = <Result>(task: () => Result | Promise<Result>) => Promise<Result>;

/** Tasks run one at a time, in the order given. One that fails does not stop the next. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const turn = last.then(task);
    // Holding on to a result would keep a whole file in memory.
    last = Promise.allSettled([turn]).then(() => {});
    return turn;
  };
}
