@import dev.sagan.knowledge.Chain
@import dev.sagan.platform.Texts
@import dev.sagan.results.FindingText
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.State
@param Chain chain
@param String id
!{var report = chain.report(); var experiment = chain.experiment();}
<ol class="chain" aria-label="From the result down to the data">
  @if(experiment != null)
    <li>
      <a href="${experiment.href()}">#${experiment.number()} ${experiment.title()}</a>
      @if(report == null)
        <small>Sagan did not run it, and computed no verdict.</small>
      @else
        <small>
          <a href="${experiment.href()}/plans/${report.seal().planVersion()}">Plan v${report.seal().planVersion()}</a>,
          sealed as <code title="${report.seal().hash()}">${Texts.shortHash(report.seal().hash())}</code>,
          at commit <code title="${report.commit()}">${Texts.shortHash(report.commit())}</code>
        </small>
      @endif
    </li>
  @endif
  @for(var claim : chain.claims())
    <li>
      <p><span class="id">${claim.prediction().id()}</span> ${claim.prediction().claim()}</p>
      @for(var finding : claim.findings())
        <p class="meta">
          @template.part.state(State.of(finding.verdict()))
          <span>@if(!finding.group().isEmpty())${Formats.assignments(finding.group())}: @endif${FindingText.measurement(finding)}</span>
        </p>
      @endfor
      @template.knowledge.someFiles(claim.files(), id + "-" + claim.prediction().id())
    </li>
  @endfor
  @if(!chain.otherFiles().isEmpty())
    <li>
      <details class="fold" id="${id}-outputs" open="${chain.claims().isEmpty() && chain.otherFiles().size() <= 3}">
        <summary>${Texts.count(chain.otherFiles().size(), chain.claims().isEmpty() ? "output" : "other output")}</summary>
        @template.knowledge.files(chain.otherFiles())
      </details>
    </li>
  @endif
</ol>
