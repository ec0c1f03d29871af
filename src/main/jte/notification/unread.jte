@import dev.sagan.web.page.Frame
@param Frame frame
<span class="count unread" hidden="${frame.unreadCount() == 0}"><span>${frame.unreadCount()}</span><span class="sr"> unread</span></span>
