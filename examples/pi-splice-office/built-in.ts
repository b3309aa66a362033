export { office as default } from "../../projectors/office/index.ts";
