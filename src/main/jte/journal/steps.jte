@import dev.sagan.journal.Days
@import dev.sagan.web.journal.StepRow
@import dev.sagan.web.page.Icon
@import java.time.ZoneId
@import java.util.List
@param List<StepRow> rows
@param ZoneId zone
<ol class="timeline">
  @for(int i = 0; i < rows.size(); i++)
    !{var row = rows.get(i);}
    <li id="step-${row.step().id().toString()}">
      <time datetime="${row.step().createdAt().toString()}">${Days.clock(row.step().createdAt(), zone)}</time>
      @template.part.icon(Icon.DOT)
      <div>
        @if(i == 0 || !rows.get(i - 1).about().equals(row.about()))<p><a href="${row.about().href()}">${row.about().text()}</a></p>@endif
        <p>${row.step().action()}</p>
        <small class="why">${row.actor()}: ${row.step().why()}</small>
      </div>
    </li>
  @endfor
</ol>
