import type { Input, Projection } from "pi-splice";
import { attachmentsOf, parse, viewOf } from "./message.ts";

/** Runs in the isolated process. */
export default async function project(input: Input): Promise<Projection> {
  const email = await parse(input);
  if (!input.part) return viewOf(email, input);
  const [, number, part] = /^attachment=(\d+)(?::(.+))?$/.exec(input.part)!;
  const attachments = attachmentsOf(email);
  const attachment = attachments[Number(number) - 1];
  if (!attachment) throw new Error(`no attachment ${number}: they count from 1, and it has ${attachments.length}.`);
  return { inner: { ...attachment, part } };
}
