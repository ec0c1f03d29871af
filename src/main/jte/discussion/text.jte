@param String id
@param String label
@param String value
@param String placeholder = null
@param int rows = 2
<%-- Browsers drop a text area's first line break, so the text's own must be the second. --%>
<textarea class="field" id="${id}" name="body" rows="${rows}" aria-label="${label}" placeholder="${placeholder}">
${value}</textarea>
