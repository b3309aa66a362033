import { NUMBER_MUTANTS } from "./numbers.ts";
import { PLACE_MUTANTS } from "./places.ts";
import { WRITE_MUTANTS } from "./writes.ts";

export const MUTANTS = [...WRITE_MUTANTS, ...PLACE_MUTANTS, ...NUMBER_MUTANTS];
