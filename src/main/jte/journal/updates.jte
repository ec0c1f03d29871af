@import dev.sagan.journal.Days
@import dev.sagan.web.journal.UpdatesPage
@import dev.sagan.web.page.GuestFrame
@param GuestFrame frame
@param UpdatesPage page
@template.layout.guest(frame = frame, title = "Updates", content = @`
  <header>
    <h1>Updates</h1>
    @if(frame.owner())<p class="meta">All that you have sent to anybody. Each guest sees only what they were sent.</p>@endif
  </header>
  @if(page.cards().items().isEmpty())<p class="muted">No result, log entry or digest has been sent yet.</p>@endif
  @for(var group : Days.group(page.cards().items(), card -> card.update().day()).entrySet())
    <section>
      <header class="head"><h2><a href="/mentor/daily/${group.getKey().toString()}">${Days.full(group.getKey())}</a></h2></header>
      <ul class="updates">@for(var card : group.getValue())@template.journal.card(frame, card, false)@endfor</ul>
    </section>
  @endfor
  @template.part.pager(page.cards())
`)
