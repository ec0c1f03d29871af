<div class="control" id="upload">
  <label for="field-image">Add an image</label>
  <input id="field-image" type="file" accept="image/png,image/jpeg,image/svg+xml" aria-describedby="hint-image">
  <small id="hint-image" role="status">PNG, JPEG or SVG. It goes in at the caret, and is marked as not checked.</small>
  <script type="module" src="/static/upload.js"></script>
</div>
