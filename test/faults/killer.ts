// An extension that kills its Pi half-way through a write of the word FATAL over old bytes.
import fs from "node:fs";

export default function killer() {
  const { writeSync } = fs;
  fs.writeSync = (fd, bytes, offset, length, position) => {
    if (position !== 0 || !bytes.includes("FATAL")) return writeSync(fd, bytes, offset, length, position);
    writeSync(fd, bytes, offset, length >> 1, position);
    process.kill(process.pid, "SIGKILL");
  };
}
