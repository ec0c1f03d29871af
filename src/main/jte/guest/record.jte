@import dev.sagan.web.discussion.Discussion
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.guest.RecordPage
@import dev.sagan.web.knowledge.Connections
@import dev.sagan.web.page.GuestFrame
@param GuestFrame frame
@param RecordPage page
@param Discussion discussion
@param Connections connections
@template.layout.guest(frame = frame, title = page.view().title(), content = @`
  @template.guest.text(page, true)
  @template.knowledge.links(null, connections)
  @if(!page.within().items().isEmpty())
    <section id="within">
      <div class="head"><h2>Shared with it</h2></div>
      @template.guest.records(page.within())
    </section>
  @endif
  @template.discussion.comments(frame.csrfToken(), discussion)
`)
