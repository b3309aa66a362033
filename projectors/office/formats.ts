const OPEN_XML = "application/vnd.openxmlformats-officedocument";

export const EXTENSIONS =
  ".docx .docm .dotx .dotm .xlsx .xlsm .xltx .xltm .pptx .pptm .potx .potm .ppsx .ppsm .epub".split(" ");

export const MEDIA_TYPES = [
  ...["document", "template"].map((kind) => `${OPEN_XML}.wordprocessingml.${kind}`),
  ...["sheet", "template"].map((kind) => `${OPEN_XML}.spreadsheetml.${kind}`),
  ...["presentation", "template", "slideshow"].map((kind) => `${OPEN_XML}.presentationml.${kind}`),
  "application/epub+zip",
];
