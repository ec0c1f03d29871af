@import dev.sagan.web.page.Frame
@param Frame frame
<input type="hidden" name="_csrf" value="${frame.csrfToken()}">
