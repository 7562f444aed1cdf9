// Saves a file that the report carries, packed, inside it.
import { element } from "dom";

async function unpack(name) {
  const packed = Uint8Array.from(atob(document.getElementById(name).textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

export function startDownload(button) {
  const name = button.dataset.download;
  button.onclick = async () => element("a", { href: URL.createObjectURL(await unpack(name)), download: name }).click();
}
