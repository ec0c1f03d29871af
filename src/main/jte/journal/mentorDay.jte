@import dev.sagan.journal.Days
@import dev.sagan.web.journal.MentorDayPage
@import dev.sagan.web.page.GuestFrame
@param GuestFrame frame
@param MentorDayPage page
@template.layout.guest(frame = frame, title = Days.full(page.day()), content = @`
  <h1>${Days.full(page.day())}</h1>
  <section>
    <h2 class="sr">This day's updates</h2>
    @if(page.cards().isEmpty())<p class="muted">Nothing of this day has been sent.</p>@endif
    <ul class="updates">@for(var card : page.cards())@template.journal.card(frame, card, true)@endfor</ul>
  </section>
  <nav class="buttons" aria-label="Days">
    @if(page.earlier() != null)<a class="btn" href="/mentor/daily/${page.earlier().toString()}">Earlier: ${Days.brief(page.earlier())}</a>@endif
    @if(page.later() != null)<a class="btn" href="/mentor/daily/${page.later().toString()}">Later: ${Days.brief(page.later())}</a>@endif
    <a class="btn quiet" href="/mentor/updates">All updates</a>
  </nav>
`)
