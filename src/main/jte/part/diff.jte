@import dev.sagan.web.experiment.Diff
@param Diff diff
<pre class="log diff" tabindex="0">@for(var line : diff.lines())<%--
--%><span class="${line.kind().code()}">${line.before()}@if(!line.changed().isEmpty())<b>${line.changed()}</b>@endif${line.after()}
</span>@endfor</pre>
