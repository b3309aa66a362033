// All that a call needs and Pi's start does not. It is loaded on first use.
export { edit } from "../../edit/edit.ts";
export { Registry } from "../../plugins/registry.ts";
export { read } from "../../read/read.ts";
export { normalizeRequest } from "../../read/request.ts";
export { propose, validated } from "../hooks/proposal.ts";
export { ReadPermissions } from "../hooks/read-permissions.ts";
export { Journals, scriptOf } from "./journals.ts";
