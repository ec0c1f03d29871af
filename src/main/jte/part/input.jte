@param String label
@param String name
@param String value = ""
@param String hint = null
@param String type = "text"
@param boolean required = false
@param String autocomplete = "off"
<div class="control">
  <label for="field-${name}">${label}</label>
  <input class="field" id="field-${name}" type="${type}" name="${name}" value="${value}" required="${required}"
         autocomplete="${autocomplete}" autocapitalize="none" aria-describedby="${hint == null ? null : "hint-" + name}">
  @if(hint != null)<small id="hint-${name}">${hint}</small>@endif
</div>
