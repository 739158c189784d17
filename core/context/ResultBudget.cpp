#include "core/context/ResultBudget.h"

#include "core/conversation/TokenEstimate.h"
#include "core/platform/Files.h"
#include "core/process/Excerpt.h"

#include <QUuid>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 smallestShare = 150;

} // namespace

ResultBudget::ResultBudget(const ContextLimits &limits, double scale, const QString &folder)
    : m_forOne(qRound64(limits.oneResult / scale))
    , m_left(qRound64(limits.resultsOfOneResponse / scale))
    , m_folder(folder)
{
}

ToolOutput ResultBudget::operator()(const ToolOutput &result, int callsLeft)
{
    // Most results are small, so an early result may take more than an even share.
    const qint64 share = std::max(smallestShare, std::min(m_forOne, m_left / std::min(callsLeft, 3)));
    const qint64 tokens = estimateTokens(result.text);
    m_left -= std::min(tokens, share);
    if (tokens <= share)
        return result;

    const qsizetype kept = result.text.size() * share / tokens;
    // A page ends with a whole entry, so it may run a little over.
    if (result.shortenedTo) {
        if (ToolOutput page = result.shortenedTo(kept * 9 / 10); estimateTokens(page.text) <= share * 5 / 4)
            return page;
    }

    ToolOutput excerpt = result;
    excerpt.text = excerptOf(result.text, kept,
                             u"%1 characters are left out here, to save room. %2"_s.arg(
                                 QString::number(result.text.size() - kept), save(result.text)));
    if (result.readRange)
        excerpt.readRange = ReadRange{.path = result.readRange->path, .status = result.readRange->status};
    return excerpt;
}

QString ResultBudget::save(const QString &text) const
{
    const QString path =
        u"%1/result-%2.txt"_s.arg(m_folder, QUuid::createUuid().toString(QUuid::Id128).first(8));
    if (makePrivateFolder(m_folder) && saveFile(path, text.toUtf8()))
        return u"The whole result is in %1; read it in parts."_s.arg(path);
    return u"Ask for a smaller part."_s;
}

} // namespace systole
