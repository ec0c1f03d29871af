@import dev.sagan.platform.Texts
@import dev.sagan.results.ResultCheck
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import java.util.stream.Stream
@param ResultCheck check
@if(!check.ok())
  @template.part.state(State.notice(Icon.WARN, Texts.count(check.errors().size(), "error") + " to mend before it can be accepted"))
@elseif(check.checked())
  @template.part.state(State.plain(Icon.OK, "No errors"))
@else
  <p class="muted">Sagan did not run this experiment, so its text is not checked.</p>
@endif
<ul class="remarks">
  @for(var remark : Stream.concat(check.errors().stream(), check.warnings().stream()).toList())
    <li>
      <button type="button" data-field="field-${remark.part().code()}" data-line="${remark.line()}">${remark.place()}</button>
      <span>@if(remark.rule().isError())<b>Error.</b> ${remark.message()}@else<span class="muted">${remark.message()}</span>@endif</span>
    </li>
  @endfor
</ul>
