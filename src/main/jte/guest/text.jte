@import dev.sagan.web.guest.RecordPage
@param RecordPage page
@param boolean signedIn = false
@if(page.result() != null)
  ${page.result()}
@else
  <header>
    <h1>${page.view().title()}</h1>
    <p class="meta"><span>${page.view().label()}</span><span>${page.view().standing()}</span>@template.part.time(page.view().updatedAt())</p>
  </header>
  @for(var part : page.view().parts())
    <section>
      <div class="head"><h2>${part.heading()}</h2></div>
      <div class="prose">${page.prose(part, signedIn)}</div>
    </section>
  @endfor
@endif
