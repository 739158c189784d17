#include "ui/chat/BoundaryText.h"

#include "ui/widgets/Formatting.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class Wording
{
    Q_DECLARE_TR_FUNCTIONS(Boundary)

public:
    QString title;
    QString detail;

    static Wording of(const Boundary &boundary)
    {
        using enum Boundary::Cause;
        const QString afresh =
            tr("The next request cannot use the cache, and the model's earlier thinking is not sent again.");
        switch (boundary.cause) {
        case ModelChanged:
            return {tr("Another model takes over"), afresh};
        case PrefixChanged:
            return {tr("Instructions or tools have changed"), afresh};
        case DamageFound:
            return {tr("Damaged lines left out"), afresh};
        case ThinkingRejected:
            return {tr("Earlier thinking left out"),
                    tr("The provider no longer took it back. All else is still sent.")};
        case MediaRejected:
            return {tr("Images left out"),
                    tr("The provider refused an image, so the model gets a note in place of each.")};
        case Snip:
        case Microcompact:
            return {
                tr("Old results cleared"),
                tr("%n old result(s) are no longer sent to the model", nullptr, boundary.cleared.size())
                    + (boundary.removed.isEmpty() ? u"."_s : tr(", nor are repeated reads and dead ends."))};
        case Collapse:
            return {tr("Earlier steps summarised"), boundary.summary};
        case Autocompact:
        case ReactiveCompact:
        case ManualCompact:
            break;
        }
        return {tr("Conversation compacted"), boundary.summary};
    }
};

} // namespace

QString boundaryTitle(const Boundary &boundary)
{
    QString title = Wording::of(boundary).title;
    if (boundary.removed.isEmpty() && boundary.cleared.isEmpty())
        return title;
    return Wording::tr("%1 · %2 → %3 tokens")
        .arg(title, tokenText(boundary.tokensBefore), tokenText(boundary.tokensAfter));
}

QString boundaryDetail(const Boundary &boundary)
{
    return Wording::of(boundary).detail;
}

} // namespace systole
