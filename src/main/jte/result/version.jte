@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.result.BoundHtml
@import dev.sagan.web.result.ResultBody
@import dev.sagan.web.result.VersionPage
@import dev.sagan.writeups.Part
@param Frame frame
@param VersionPage page
!{var result = page.result(); var version = page.version(); var change = page.change(); var here = result.href() + "/versions/";}
@template.layout.app(frame = frame, title = "Version " + change.to() + " of a result", area = Area.RESULTS, content = @`
  <header class="topbar">
    @template.part.crumbs("Result", result.href(), "Version " + change.to() + " of " + page.count())
    @if(change.to() < page.count())<div class="push">@template.result.restore(frame, version, "Restore this version")</div>@endif
  </header>
  <article class="article">
    @template.result.retracted(result)
    <header>
      <h1>${BoundHtml.inline(version.text(), Part.TITLE)}</h1>
      <p class="meta">
        <span>Version ${change.to()}, ${VersionPage.author(version)}</span>
        @template.part.time(version.createdAt(), "moment")
        <span>${BoundHtml.inline(version.text(), Part.CLAIM)}</span>
      </p>
    </header>
    @if(page.count() > 1)
      <section id="changes">
        <header class="head">
          <h2>Compared with</h2>
          <nav class="switch" aria-label="Version to compare with">
            @for(int other = 1; other <= page.count(); other++)
              @if(other != change.to())
                <a href="${here}${change.to()}?from=${other}" aria-current="${other == change.from() ? "true" : null}">v${other}</a>
              @endif
            @endfor
          </nav>
        </header>
        @if(!change.diff().isEmpty())
          @template.part.diff(page.diff())
        @elseif(change.from() != change.to())
          <p class="muted">They read the same.</p>
        @endif
      </section>
    @endif
    @template.result.body(ResultBody.of(version.text()))
    @template.result.sources(version.text())
  </article>
`)
