@import dev.sagan.platform.Texts
@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.experiment.JobRow
@import dev.sagan.web.page.Formats
@param ExperimentPage page
@param JobRow row
!{var job = row.last(); var log = page.work().log();}
<tr id="job-${row.key()}">
  <th scope="row">
    @if(job == null)
      ${row.label()}
    @else
      <a class="file" href="${page.href(page.focus().on(job.id()), "log")}" title="Show its log">${row.label()}</a>
    @endif
    <span class="muted">${Formats.assignments(row.variables())}</span>
  </th>
  <td>
    @template.part.state(row.state())
    @if(row.skipReason() != null)
      <small class="indented">As ${row.skipReason()}</small>
    @elseif(job == null)
      @if(row.gate() != null)<small class="indented">Only if ${row.gate().condition()}</small>@endif
      @if(!row.needs().isEmpty())<small class="indented">After ${String.join(", ", row.needs())}</small>@endif
    @elseif(job.failure() != null)
      <small class="indented">${Texts.cut(job.failure().cause(), 120)}</small>
    @elseif(!job.state().hasEnded())
      @if(job.signs().progressPct() != null)
        <progress max="100" value="${job.signs().progressPct()}" aria-label="Progress"></progress>
        <span class="muted">${Math.round(job.signs().progressPct())}%</span>
      @endif
      <small class="indented">${job.signs().progressMessage()}</small>
      <small class="indented">${job.placing().notice()}</small>
    @endif
  </td>
  <td>
    @if(job != null && job.endedAt() != null)
      <span class="muted">Ended @template.part.time(job.endedAt())</span>
    @elseif(job != null && job.signs().lastOutputAt() != null)
      Output @template.part.time(job.signs().lastOutputAt())
    @elseif(job != null && job.startedAt() != null)
      Started @template.part.time(job.startedAt())
    @else
      <span class="muted wide">None yet</span>
    @endif
  </td>
  <td class="num ${job != null && job.state().hasEnded() ? "wide" : ""}">
    <span class="muted phone">Deadline</span>
    @if(row.deadline() == null)<span class="muted">${Texts.duration(row.limit())}</span>
    @else @template.part.time(row.deadline(), "moment")@endif
  </td>
  <td class="num tries">
    @if(job != null)<span class="muted phone">Try</span>@endif
    @if(job == null)<span class="muted wide">0</span>@endif
    @for(int index = 0; index < row.tries().size(); index++)
      !{var id = row.tries().get(index).id();}
      <a href="${page.href(page.focus().on(id), "log")}" aria-label="Log of try ${index + 1} of ${row.label()}"
         aria-current="${log != null && log.job().id().equals(id) ? "true" : null}">${index + 1}</a>
    @endfor
  </td>
</tr>
