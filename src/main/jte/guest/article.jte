@import dev.sagan.web.guest.ResultArticle
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.result.BoundHtml
@import dev.sagan.writeups.Part
@param ResultArticle article
!{var result = article.result(); var text = result.text(); var retracted = result.retraction() != null;}
<article class="article ${retracted ? "is-retracted" : ""}">
  @template.result.retracted(result, false)
  @if(!retracted && !result.status().isAccepted())
    <p class="retracted citing">@template.part.state(State.notice(Icon.WARN, "Its owner has not accepted this result."))</p>
  @endif
  @if(article.citesRetracted())
    <p class="retracted citing">@template.part.state(State.notice(Icon.WARN, "This cites a result that has been retracted."))</p>
  @endif
  <header>
    <h1>${BoundHtml.inline(text, Part.TITLE)} @if(text.confidence() != null)<span>(${text.confidence()} confidence)</span>@endif</h1>
    <p class="meta">
      @template.part.time(article.version().createdAt(), "moment")
      @if(result.source().agentRunId() != null)<span>Drafted by an agent</span>@endif
      @if(article.version().isByHand())<span>Edited by hand</span>@endif
      <span>${BoundHtml.inline(text, Part.CLAIM)}</span>
    </p>
    @if(!article.cautions().isEmpty())
      <div class="caution">@template.part.cautions("The reviewers did not all pass this", article.cautions())</div>
    @endif
    @if(!article.check().ok())
      <p class="caution">@template.part.state(State.notice(Icon.WARN, "This text fails Sagan's checks. Rely only on underlined numbers."))</p>
    @endif
    @template.result.waivers(article.check())
  </header>
  @template.result.body(article.body())
  @if(article.report() != null && !article.report().findings().isEmpty())<div>@template.part.verdicts(article.report())</div>@endif
  @template.result.sources(text, false)
</article>
