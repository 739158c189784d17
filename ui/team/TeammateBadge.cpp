#include "ui/team/TeammateBadge.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class BadgeText
{
    Q_DECLARE_TR_FUNCTIONS(TeammateBadge)
};

} // namespace

TeammateBadge TeammateBadge::of(const TeammateStatus &status, int fontSize)
{
    const auto badge = [fontSize](const QString &icon, ColourRole tone, const QString &word) {
        return TeammateBadge{{icon, tone}, {word, uiFont(fontSize), tone}};
    };
    switch (status.state) {
    case TeammateStatus::State::Working:
        return badge(u"spinner"_s, &Theme::accent, BadgeText::tr("Running"));
    case TeammateStatus::State::Merging:
        return badge(u"diff"_s, &Theme::amber, BadgeText::tr("Merging"));
    case TeammateStatus::State::Stopped:
        return badge(u"ban"_s, &Theme::faint, BadgeText::tr("Stopped"));
    case TeammateStatus::State::Failed:
        return badge(u"alert"_s, &Theme::red, BadgeText::tr("Failed"));
    case TeammateStatus::State::Done:
        break;
    }
    return badge(u"check"_s, &Theme::faint, BadgeText::tr("Done"));
}

} // namespace systole
