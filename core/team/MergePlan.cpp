#include "core/team/MergePlan.h"

#include "core/base/NewId.h"
#include "core/base/Paths.h"
#include "core/permissions/EnvFiles.h"
#include "core/platform/Files.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr const char *ourLabel = "the lead's version";
constexpr const char *theirLabel = "your version";
constexpr qsizetype maxNamedProblems = 40;

Result<DraftReview> reviewOf(Draft &draft, const Policy &policy)
{
    std::optional<Error> failure;
    auto review = DraftReviewer().reviewAll(draft, policy, [&] { failure = draft.scan().failure; });
    return failure ? std::unexpected(*failure) : review;
}

void keepOnly(DraftReview &review, const QStringList &paths)
{
    const auto isOther = [wanted = QSet(paths.begin(), paths.end())](const QString &path) {
        return !wanted.contains(path);
    };
    ReviewRequest &request = review.request;
    request.changes.removeIf([&isOther](const FileChange &change) { return isOther(change.path()); });
    for (QStringList *list :
         {&request.protectedPaths, &request.draft->conflicts, &request.draft->unknownBase})
        list->removeIf(isOther);
}

std::optional<TextFile> textOfFile(const FileState &state)
{
    const auto text = TextFile::decode(state.bytes);
    return state.kind == FileState::Kind::File && text ? std::optional(*text) : std::nullopt;
}

bool addsText(const FileChange &change, const QByteArray &text)
{
    return change.proposed().content().count(text) > change.base().value_or(TextFile()).content().count(text);
}

/// Leaves the collision in the draft for the teammate to resolve, and returns words that say how.
Result<QString> handBack(const Draft &draft, const DraftReview &review, const FileChange &change,
                         const QString &outputFolder)
{
    const FileState &leads = change.before();
    const FileState own = review.drafted.value(change.path());
    const auto leadsText = textOfFile(leads);
    const auto ownText = textOfFile(own);
    if (leadsText && ownText) {
        const TextFile base = textOfFile(review.conflictBases.value(change.path())).value_or(TextFile());
        FileState marked = own;
        marked.bytes = ownText
                           ->withContent(mergeWithMarkers(base.content(), leadsText->content(),
                                                          ownText->content(), ourLabel, theirLabel))
                           .encode();
        const auto written = performAll({{change.path(), own, marked, {}, draft.upper()}});
        return written ? Result<QString>(u"both of you changed it. Your copy now has conflict markers."_s)
                       : fail(written);
    }
    QString theirs = leads.exists() ? u"changed it too"_s : u"has deleted it"_s;
    if (leads.kind == FileState::Kind::File) {
        const QString copy =
            u"%1/%2-%3"_s.arg(outputFolder, newId().first(8), QFileInfo(change.path()).fileName());
        const auto made = makePrivateFolder(outputFolder);
        if (const auto saved = made ? saveFile(copy, leads.bytes) : made; !saved)
            return fail(saved);
        theirs += u", and that version is at "_s + copy;
    }
    return u"somebody else %1. The two cannot be merged. What you leave at this path replaces theirs."_s.arg(
        theirs);
}

Result<QStringList> findProblems(Draft &draft, const DraftReview &review, const QString &outputFolder)
{
    const DraftFacts &facts = *review.request.draft;
    QStringList problems;
    const auto add = [&](const QString &path, const QString &text) {
        problems.append(u"- %1: %2"_s.arg(displayPath(path, draft.root()), text));
    };
    for (const QString &path : facts.unreviewable)
        add(path, u"it is too large or unreadable, or its name is not UTF-8. Undo your change to it."_s);
    QMap<QString, FileState> newBases;
    for (const FileChange &change : review.request.changes) {
        const QString &path = change.path();
        if (facts.conflicts.contains(path) || facts.unknownBase.contains(path)) {
            const auto words = handBack(draft, review, change, outputFolder);
            if (!words)
                return fail(words);
            add(path, *words);
            newBases.insert(path, change.before());
        } else if (addsText(change, "<<<<<<< "_ba + ourLabel)
                   || addsText(change, ">>>>>>> "_ba + theirLabel)) {
            add(path, u"it still has conflict markers."_s);
        } else if (addsText(change, QString(maskedValue).toUtf8())
                   && !secretEnvFilesIn(draft.root()).isEmpty()) {
            add(path, u"it holds masked values from a .env file. Take them out."_s);
        }
    }
    const auto rebased = newBases.isEmpty() ? Result<void>() : draft.markReviewed(newBases);
    return rebased ? Result<QStringList>(problems) : fail(rebased);
}

} // namespace

MergePlan MergePlan::of(const Draft::Paths &paths, const std::optional<QStringList> &onlyPaths,
                        const Policy &policy, const QString &outputFolder)
{
    const auto draft = Draft::open(paths);
    auto review = draft ? reviewOf(**draft, policy) : fail(draft);
    if (review && onlyPaths)
        keepOnly(*review, *onlyPaths);
    auto problems = review ? findProblems(**draft, *review, outputFolder) : fail(review);
    if (!problems)
        return {.problem = u"Your changes could not be merged. "_s + problems.error().message};
    if (problems->isEmpty())
        return {*review};
    if (problems->size() > maxNamedProblems)
        *problems = problems->first(maxNamedProblems)
            << u"- and %1 more"_s.arg(problems->size() - maxNamedProblems);
    return {
        .problem =
            u"None of your changes has been merged yet, because of these files:\n%1\nPut that right, keeping what the others meant as well as what you meant. Check the result, and end your turn with your whole report."_s
                .arg(problems->join(u'\n'))};
}

Result<ChangeSet> changesOfDraft(const Draft::Paths &paths, const Policy &policy)
{
    const auto draft = Draft::open(paths, true);
    const auto review = draft ? reviewOf(**draft, policy) : fail(draft);
    return review ? Result<ChangeSet>(review->request.changes) : fail(review);
}

} // namespace systole
