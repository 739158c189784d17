#include "ui/settings/SideJobsPage.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

enum class Switch { Automatic, On, Off };

} // namespace

SideJobsPage::SideJobsPage(const Settings &settings, QWidget *parent)
    : SettingsForm(parent)
{
    auto *introduction = new TextLabel(tr(
        "The provider's small model does these beside the conversation, which never waits for them. Each has "
        "its own line in the cost. Automatic means on where the provider has a small model, and off for a "
        "local server, whose cache they would evict."));
    introduction->setContentsMargins(0, 4, 0, 10);
    addWide(introduction);
    addJob(QuerySource::Summary, tr("Summaries"), tr("One line under each batch of tool calls"), settings);
    addJob(QuerySource::Title, tr("Titles"), tr("A name for each session, from its first message"), settings);
    addJob(QuerySource::Suggestion, tr("Suggestions"), tr("A next prompt in the composer, which Tab takes"),
           settings);
    finishRows();
}

void SideJobsPage::addJob(QuerySource job, const QString &name, const QString &meaning,
                          const Settings &settings)
{
    const QString key = querySourceNames.name(job);
    const Switch current = !settings.sideJobs.contains(job) ? Switch::Automatic
        : settings.sideJobs[job]                            ? Switch::On
                                                            : Switch::Off;
    addChoice<Switch>(
        name,
        {{Switch::Automatic, tr("Automatic"), key + u"Automatic"_s},
         {Switch::On, tr("On"), key + u"On"_s},
         {Switch::Off, tr("Off"), key + u"Off"_s}},
        current,
        [job](Switch picked) {
            return UserSetting::sideJob(
                job, picked == Switch::Automatic ? std::nullopt : std::optional(picked == Switch::On));
        },
        meaning);
}

} // namespace systole
