@import dev.sagan.journal.Days
@import dev.sagan.web.journal.StepRow
@import dev.sagan.web.page.Icon
@import java.time.ZoneId
@param StepRow row
@param ZoneId zone
<li id="step-${row.step().id().toString()}">
  <time datetime="${row.step().createdAt().toString()}">${Days.clock(row.step().createdAt(), zone)}</time>
  @template.part.icon(Icon.DOT)
  <div>
    <p><a href="${row.about().href()}">${row.about().text()}</a></p>
    <p>${row.step().action()}</p>
    <small class="why">${row.actor()}: ${row.step().why()}</small>
  </div>
</li>
