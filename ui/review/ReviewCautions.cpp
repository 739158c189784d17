#include "ui/review/ReviewCautions.h"

#include "core/base/Paths.h"
#include "core/protocol/DraftText.h"
#include "ui/review/ReviewDialog.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxNamedPaths = 20;

QString namesOf(const QStringList &paths, const QString &root)
{
    QStringList names;
    for (const QString &path : paths.mid(0, maxNamedPaths))
        names.append(withInvisiblesShown(displayPath(path, root)));
    return names.join(u", ") + (paths.size() > maxNamedPaths ? u", …"_s : QString());
}

} // namespace

TextSpans cautionSpans(const QString &lead, const QString &names)
{
    return {TextSpan::of({u"alert"_s, &Theme::amber}),
            {lead, uiFont(12, QFont::DemiBold), &Theme::amber},
            {names, codeFont()}};
}

void addCautions(QBoxLayout *layout, const ReviewRequest &request, const QString &root)
{
    QStringList outside;
    for (const FileChange &change : request.changes) {
        if (!isWithin(change.path(), root) && !request.protectedPaths.contains(change.path()))
            outside.append(change.path());
    }
    const DraftFacts draft = request.draft.value_or(DraftFacts());
    const QList<std::pair<QString, QStringList>> cautions{
        {request.draft || request.trial
             ? ReviewDialog::tr("Protected, or under one of your rules. Rejected until you accept:")
             : ReviewDialog::tr("Protected, since other programs may run or obey it:"),
         request.protectedPaths},
        {request.place == Place::Draft
             ? ReviewDialog::tr("Outside the project, so no draft: written at once:")
             : ReviewDialog::tr("Outside the project:"),
         outside},
        {ReviewDialog::tr(
             "You changed these too. Hunks that would replace your lines are rejected until you accept:"),
         draft.conflicts},
        {ReviewDialog::tr(
             "You saved these while a command had them, so they may undo your work. Rejected until you "
             "accept:"),
         draft.unknownBase + request.trial.value_or(TrialFacts()).savedMeanwhile},
        {ReviewDialog::tr("Changed too, but too large or unreadable:"),
         request.git.value_or(GitFacts()).unreviewable}};
    for (const auto &[caution, paths] : cautions) {
        if (paths.isEmpty())
            continue;
        auto *label = new SpanLabel(cautionSpans(caution, namesOf(paths, root)));
        label->setObjectName(u"caution"_s);
        addBar(layout, 32, Qt::BottomEdge, &Theme::amberBg)->addWidget(label);
    }
    if (!draft.unreviewable.isEmpty()) {
        auto *label = new TextLabel(withInvisiblesShown(DraftText::unreviewable(draft, root)), uiFont(12),
                                    &Theme::amber);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        auto *bar = new Surface(&Theme::amberBg, Qt::BottomEdge);
        row(bar, {16, 8, 16, 8})->addWidget(label);
        layout->addWidget(bar);
    }
}

} // namespace systole
