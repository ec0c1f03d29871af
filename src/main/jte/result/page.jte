@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.result.ResultBody
@import dev.sagan.web.result.ResultPage
@import dev.sagan.web.result.ResultTitle
@param Frame frame
@param ResultPage page
@param String refusal = null
!{var result = page.result(); var experiment = page.experiment(); var title = ResultTitle.of(result.text().title()).claim();}
@template.layout.app(frame = frame, title = title, area = Area.RESULTS, live = page.live(), content = @`
  <header class="topbar">
    @template.part.crumbs(parent = "Results", href = "/clean-results",
        current = experiment == null ? "Result" : "#" + experiment.number())
    <span class="push" id="status" role="status">
      @template.part.state(page.awaitsVerdict() ? State.yourTurn(Icon.TURN, "Your turn") : page.state())
    </span>
    <a class="btn" href="${result.href()}/edit">Edit</a>
    @if(page.awaitsVerdict())
      <form class="buttons verdict" id="promote" method="post" action="${result.href()}">
        @template.part.csrf(frame)
        <button class="btn" name="useful" value="false">Not useful</button>
        <button class="btn primary" name="useful" value="true">Accept as useful</button>
      </form>
    @endif
  </header>
  <article class="article">
    @template.part.refusal(refusal)
    <header>
      <h1>${title} @if(result.text().confidence() != null)<span>(${result.text().confidence()} confidence)</span>@endif</h1>
      <p class="meta">
        @template.part.time(result.createdAt(), "moment")
        @if(experiment != null)<a href="${experiment.href()}">Experiment #${experiment.number()}</a>@endif
        @if(result.source().agentRunId() != null)<a href="/agent/${result.source().agentRunId().toString()}">Drafted by an agent</a>@endif
        <span>${result.text().claim()}</span>
      </p>
      @if(!page.cautions().isEmpty())
        <div class="caution" id="cautions">@template.part.cautions("The reviewers did not all pass this", page.cautions())</div>
      @endif
      @if(page.editedByHand())
        <p class="caution">@template.part.state(State.notice(Icon.WARN, "Edited by hand. Only the plot and the table are computed."))</p>
      @endif
    </header>
    @for(var block : page.body().blocks())
      @if(block instanceof ResultBody.Summary summary)
        <section class="prose tldr" aria-label="TL;DR">${summary.list()}</section>
      @elseif(block instanceof ResultBody.Figure figure)
        <figure>$unsafe{figure.svg()}<figcaption>${figure.caption()}</figcaption></figure>
      @elseif(block instanceof ResultBody.Other other)
        <div class="prose">${other.prose()}</div>
      @endif
    @endfor
    <div id="evidence">
      @if(page.report() != null && !page.report().findings().isEmpty())@template.part.verdicts(page.report())@endif
      @if(page.report() != null || !page.files().isEmpty())@template.result.reproducibility(page)@endif
    </div>
  </article>
`)
