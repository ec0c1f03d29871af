@import dev.sagan.projects.ReviewDepth
@param ReviewDepth chosen
@param String unset = null
<div class="control">
  <label for="field-depth">Review</label>
  <select class="field" id="field-depth" name="depth">
    @if(unset != null)<option value="">${unset}</option>@endif
    <option value="QUICK" selected="${chosen == ReviewDepth.QUICK}">Quick: no critics or reviewers</option>
    <option value="STANDARD" selected="${chosen == ReviewDepth.STANDARD}">Standard: one for each lens</option>
    <option value="THOROUGH" selected="${chosen == ReviewDepth.THOROUGH}">Thorough: every provider on each lens</option>
  </select>
  <small>Other agents judge the plan, the code and the write-up. More of them cost time and money.</small>
</div>
