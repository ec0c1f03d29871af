@import dev.sagan.web.discussion.Discussion
@param String csrf
@param Discussion discussion
<input type="hidden" name="_csrf" value="${csrf}">
<input type="hidden" name="back" value="${discussion.pageHref()}">
