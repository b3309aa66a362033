import { test } from "node:test";
import { testProjector } from "pi-splice/testing";
import eml from "../src/index.ts";

const name = "order.eml";
const content = `From: Stores <stores@example.com>
To: works@example.com
Subject: =?utf-8?Q?Caf=C3=A9_order?=
Content-Type: multipart/mixed; boundary=cut

--cut
Content-Type: text/html; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable

<p>Send 2 m<sup>3</sup> of <b>fine</b> sand, at =A340.</p>
--cut
Content-Type: text/csv
Content-Disposition: attachment; filename="prices.csv"
Content-Transfer-Encoding: base64

${btoa("item,price\ngravel,35\n")}
--cut
Content-Type: message/rfc822

From: quarry@example.com
Subject: Delivery

The lorry comes on Monday.
--cut--
`.replaceAll("\n", "\r\n");

test("a message shows its headers, its attachments and its body", async () => {
  const shows = [
    "From: Stores <stores@example.com>\nTo: works@example.com\nSubject: Café order",
    "[attachment=1: prices.csv, text/csv, 21 bytes]",
    "Send 2 m^3 of **fine** sand, at £40.",
  ];
  await testProjector(eml(), [{ name, content, shows }]);
});

test("an attachment is read as any file is", async () => {
  await testProjector(eml(), [
    { name, content, selector: "attachment=1:2-2", shows: /\]\ngravel,35/ },
    { name, content, selector: "attachment=2", shows: "Subject: Delivery\n\nThe lorry comes on Monday." },
    { name, content, selector: "attachment=3", refusal: "it has 2" },
  ]);
});

test("find searches the body and each attachment", async () => {
  await testProjector(eml(), [
    { name, content, find: "of fine sand", shows: "[1 hit]" },
    { name, content, find: "lorry", shows: "[selector attachment=2]" },
  ]);
});

test("a file that is no message is refused", async () => {
  await testProjector(eml(), [{ name, content: "Just a note.\n", refusal: "not an e-mail message" }]);
});
