@param String label
@param String name
@param String value
@param int rows
@param String hint = null
@param boolean code = false
@param boolean required = false
<div class="control">
  <label for="field-${name}">${label}</label>
  <%-- Browsers drop a text area's first line break, so the text's own must be the second. --%>
  <textarea class="field ${code ? "code" : ""}" id="field-${name}" name="${name}" rows="${rows}" required="${required}"
            spellcheck="${code ? "false" : "true"}" aria-describedby="${hint == null ? null : "hint-" + name}">
${value}</textarea>
  @if(hint != null)<small id="hint-${name}">${hint}</small>@endif
</div>
