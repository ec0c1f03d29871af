@import dev.sagan.web.settings.PolicyForm
@param PolicyForm form
<h3>While you are away</h3>
<p class="meta">
  With a limit for one plan, Sagan approves the planner's plans that stay within every limit here, unless a critic objected or was
  absent. A quick review has no critics. With no limit, each plan waits for you. A result always does.
</p>
<div class="pair">
  @template.part.input(label = "GPU-hours a plan", name = "planGpuHours", value = form.planGpuHours(),
      hint = "If every job ran to its deadline.")
  @template.part.input(label = "GPU-hours a day", name = "dayGpuHours", value = form.dayGpuHours(), hint = "Over the last 24 hours.")
</div>
<div class="pair">
  @template.part.input(label = "Dollars a plan", name = "planUsd", value = form.planUsd(),
      hint = "Agents included. The work is stopped there.")
  @template.part.input(label = "Dollars a day", name = "dayUsd", value = form.dayUsd(), hint = "Over the last 24 hours.")
</div>
@template.part.input(label = "Planning cap, in dollars", name = "planningUsd", value = form.planningUsd(),
    hint = "What the planner and critics may spend on one experiment before you are asked. If empty, there is no cap.")
<label class="tick">
  <input type="checkbox" name="startsFollowUps" value="true" checked="${form.isStartingFollowUps()}">
  Start planning small follow-ups without asking
</label>
