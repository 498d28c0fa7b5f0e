// Answers the panel of files with no Worker, for a game whose files stop one as soon as they are read.

const TEXT_FILE = /\.(toml|rhai|formations|csv|tsv)$/i;

/** Only UTF-8 would be written back as it was. @param {Uint8Array | undefined} bytes */
function textOf(bytes) {
  try {
    return bytes ? new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) : null;
  } catch {
    return null;
  }
}

/**
 * @param {import("../project.js").Project} project
 * @param {import("../../page/scene").FilesAsk} question
 * @param {string} crash Why the Worker stopped.
 */
export async function answerPlainly(project, question, crash) {
  if (question.do !== "read" && question.do !== "write") throw new Error(crash);
  const { work } = project;
  const stored = textOf(work.get(question.path ?? ""));
  const text = stored?.replace(/\r\n?/g, "\n") ?? null;
  if (question.do === "read") {
    const paths = [...work.keys()].filter((path) => TEXT_FILE.test(path) && textOf(work.get(path)) !== null);
    const files = paths.sort().map((path) => ({ path, group: "Your files", is_zipped: false }));
    return { files, folders: [], problems: [{ is_warning: false, message: crash, place: null }], text };
  }
  if (stored === null) throw new Error(crash);
  if (text !== question.base) return { is_written: false, text };
  const typed = stored.includes("\r\n") ? question.text.replaceAll("\n", "\r\n") : question.text;
  await project.change([{ path: question.path, bytes: new TextEncoder().encode(typed) }]);
  return { is_written: true, text: question.text };
}
