@import dev.sagan.web.knowledge.BeliefPage
@import dev.sagan.web.knowledge.KnowledgeWords
@import dev.sagan.web.page.Frame
@param Frame frame
@param BeliefPage page
<section id="belief-history">
  <header class="head"><h2>History</h2><span class="muted">Newest first</span></header>
  <ol class="timeline">
    @for(var change : page.history())
      !{var version = change.version(); var diff = change.diff();}
      <li id="version-${version.number()}">
        @template.part.time(version.createdAt(), "short")
        @template.part.icon(KnowledgeWords.state(version.content().status()).icon())
        <div>
          <p>${change.title()}</p>
          @if(version.reason() != null)<small class="lines">${version.reason()}</small>@endif
          @if(diff != null)
            <details class="fold" id="changes-${version.number()}"><summary>What changed</summary>@template.part.diff(diff)</details>
          @endif
          <form class="meta" method="post" action="${page.belief().href()}/restore">
            @template.part.csrf(frame)
            @if(version.resultId() != null)<a href="/clean-results/${version.resultId().toString()}">The result</a>@endif
            @if(!version.content().placedAs(page.belief().content()).equals(page.belief().content()))
              <button class="plain" name="version" value="${version.number()}">Restore version ${version.number()}</button>
            @endif
          </form>
        </div>
      </li>
    @endfor
  </ol>
</section>
