@import dev.sagan.web.guest.SharedPage
@import dev.sagan.web.page.GuestFrame
@param GuestFrame frame
@param SharedPage page
@template.layout.guest(frame = frame, title = "Shared with you", content = @`
  <h1>Shared with you</h1>
  @if(page.records().items().isEmpty())
    <p class="muted">Nothing yet. What the owner sends you will be here.</p>
  @else
    @template.guest.records(page.records())
  @endif
`)
