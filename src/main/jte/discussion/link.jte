@import dev.sagan.discussion.Topic
@import dev.sagan.timeline.Entity
@param Entity about
<%-- For a page with no room for the discussion itself. --%>
<a class="btn push" href="${Topic.commentsHref(about)}" data-record="${about.kind().code()}/${about.id().toString()}">Comments</a>
