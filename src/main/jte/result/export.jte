@import dev.sagan.results.ResultStatus
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.result.BoundHtml
@import dev.sagan.web.result.ResultPage
@import dev.sagan.writeups.Part
@import java.time.Instant
@param ResultPage page
@param Instant now
!{var result = page.result(); var text = result.text(); var status = result.status();}
!{var retracted = status == ResultStatus.RETRACTED; var accepted = status.isAccepted();}
!{var standing = accepted ? "" : retracted ? "Retracted. " : status == ResultStatus.ARCHIVED ? "Archived. " : "Draft. ";}
<!doctype html>
<html lang="en">
<head>@template.layout.head(standing + text.title())</head>
<body>
<main class="article export ${retracted ? "is-retracted" : ""}">
  @template.result.retracted(result, false)
  @if(!accepted && !retracted)
    <p class="retracted citing" id="draft">@template.part.state(State.notice(Icon.WARN, standing + "Its owner has not accepted it as useful."))</p>
  @endif
  @template.result.flags(page.flags())
  <header>
    <h1>${BoundHtml.inline(text, Part.TITLE)} @if(text.confidence() != null)<span>(${text.confidence()} confidence)</span>@endif</h1>
    <p class="meta">
      @template.part.time(page.versions().getFirst().createdAt(), "moment")
      <span>Version ${page.versions().size()}</span>
      @if(page.experiment() != null)<span>Experiment #${page.experiment().number()}</span>@endif
      @if(result.source().agentRunId() != null)<span>Drafted by an agent</span>@endif
      @if(page.editedByHand())<span>Edited by hand</span>@endif
      <span>${BoundHtml.inline(text, Part.CLAIM)}</span>
    </p>
    @if(!page.cautions().isEmpty())
      <div class="caution">@template.part.cautions("The reviewers did not all pass this", page.cautions())</div>
    @endif
    @if(!page.check().ok())
      <div class="caution">
        @template.part.cautions("It fails Sagan's checks", page.check().errors().stream().map(error -> error.message()).toList())
      </div>
    @endif
    @template.result.waivers(page.check())
  </header>
  @template.result.body(page.body())
  <div>
    @template.result.findings(page)
    @for(var comparison : page.facts().comparisons())@template.result.comparison(comparison)@endfor
    @if(page.report() != null || !page.facts().reproducibility().run().outputs().isEmpty())
      @template.result.reproducibility(page.facts().reproducibility(), false)
    @endif
  </div>
  @template.result.sources(text, false)
  <footer>
    <small>
      Exported from Sagan at ${Formats.utc(now)}. Later edits or a retraction do not reach this copy.
      @if(!text.bindings().isEmpty())Press an underlined number to see where it comes from.@endif
    </small>
  </footer>
</main>
</body>
</html>
