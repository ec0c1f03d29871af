// Stores the image that is chosen in a result's editor, and puts its placeholder in the body.
const chooser = document.getElementById("field-image");
const body = document.getElementById("field-body");
const status = document.getElementById("hint-image");
const MOST_MEGABYTES = 5;

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function store(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`It is larger than ${MOST_MEGABYTES} MB. Save it at a lower resolution.`);
  const reply = await fetch("/api/figures", {
    method: "POST",
    headers: {"Content-Type": "application/json", "X-CSRF-TOKEN": chooser.form.elements._csrf.value},
    body: JSON.stringify({name: file.name, content: await base64Of(file)}),
  });
  const answer = await reply.json();
  if (!reply.ok) throw new Error(answer.message);
  return answer.figure;
}

chooser.addEventListener("change", async () => {
  const [file] = chooser.files;
  if (!file) return;
  status.textContent = `Storing ${file.name}…`;
  try {
    const {placeholder} = await store(file);
    // With the caret never placed, the top is the wrong place for a figure.
    const at = body.selectionEnd || body.value.length;
    body.setRangeText(`\n\n${placeholder}\n\n`, at, at, "end");
    body.dispatchEvent(new Event("input", {bubbles: true}));
    status.textContent = `Added ${file.name}. Write its caption after the placeholder.`;
  } catch (error) {
    status.textContent = `Not added. ${error.message}`;
  }
  chooser.value = "";
});
