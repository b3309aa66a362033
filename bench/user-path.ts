import { resolve } from "node:path";

/** A path as the user meant it: npm runs scripts in the package's folder, and says here where the user was. */
export const userPath = (path: string): string => resolve(process.env.INIT_CWD ?? "", path);
