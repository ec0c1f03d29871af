@param String id
@param String text
<div class="copyable">
  <code class="secret" id="${id}">${text}</code>
  <button class="btn" type="button" data-copies="${id}" aria-live="polite">Copy</button>
</div>
