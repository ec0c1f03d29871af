@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.GuestFrame
@param Record frame
<input type="hidden" name="_csrf" value="${frame instanceof Frame owner ? owner.csrfToken() : ((GuestFrame) frame).csrfToken()}">
