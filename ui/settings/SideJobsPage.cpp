#include "ui/settings/SideJobsPage.h"

namespace systole {

SideJobsPage::SideJobsPage(const Settings &settings, QWidget *parent)
    : SettingsForm(parent)
{
    addIntroduction(tr(
        "The provider's small model does these beside the conversation, which never waits for them. Each has "
        "its own line in the cost. Automatic means on where the provider has a small model, and off for a "
        "local server, whose cache they would evict."));
    const auto addJob = [this, &settings](QuerySource job, const QString &name, const QString &meaning) {
        addSideJobSwitch(name, querySourceNames.name(job), settings, job,
                         std::bind_front(UserSetting::sideJob, job), meaning);
    };
    addJob(QuerySource::Summary, tr("Summaries"), tr("One line under each batch of tool calls"));
    addJob(QuerySource::Title, tr("Titles"), tr("A name for each session, from its first message"));
    addJob(QuerySource::Suggestion, tr("Suggestions"), tr("A next prompt in the composer, which Tab takes"));
    addJob(QuerySource::Skill, tr("Skills"),
           tr("An edit to a skill, for your review, after you have corrected its work"));
    finishRows();
}

} // namespace systole
