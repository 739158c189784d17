#include "core/extensions/JobTemplate.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/extensions/Document.h"
#include "core/permissions/Rule.h"
#include "core/settings/Grants.h"
#include "core/settings/ModelCatalogue.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxJobsInFolder = 100;

class TemplateText
{
    Q_DECLARE_TR_FUNCTIONS(JobTemplate)
};

/// A misspelt cap or rule must not go unnoticed in a job that nobody watches.
QString problemWithFields(const Document &document)
{
    static const QStringList known =
        u"description arguments model allowed-tools disallowed-tools max-budget-usd check schedule"_s.split(
            u' ');
    for (const QString &field : document.fields.keys()) {
        if (!known.contains(field))
            return TemplateText::tr("A job has no field “%1”. It has: %2.").arg(field, known.join(u", "));
    }
    if (const double cap = document.text(u"max-budget-usd"_s).toDouble();
        document.fields.contains(u"max-budget-usd"_s) && (cap <= 0 || !qIsFinite(cap)))
        return TemplateText::tr("“max-budget-usd” must be a number above 0.");
    return isBlank(document.body) ? TemplateText::tr("It has no prompt.") : QString();
}

JobTemplate readJob(JobTemplate job)
{
    const auto document = Document::read(job.path);
    job.problem = document ? problemWithFields(*document) : document.error().message;
    if (!job.problem.isEmpty())
        return job;
    const auto rulesIn = [&document](const QString &field) {
        return splitRuleList(document->fields.value(field).join(u','));
    };
    job.title = abridged(document->text(u"description"_s), 200);
    for (const QString &argument : document->list(u"arguments"_s))
        job.arguments.append(
            {argument.section(u'=', 0, 0).trimmed(),
             argument.contains(u'=') ? std::optional(argument.section(u'=', 1).trimmed()) : std::nullopt});
    job.model = document->text(u"model"_s);
    job.allowedTools = rulesIn(u"allowed-tools"_s);
    job.disallowedTools = rulesIn(u"disallowed-tools"_s);
    if (document->fields.contains(u"max-budget-usd"_s))
        job.maxDollars = document->text(u"max-budget-usd"_s).toDouble();
    job.checkCommand = document->fields.value(u"check"_s).join(u" && ").trimmed();
    job.scheduleText = document->text(u"schedule"_s);
    job.body = document->body;
    if (const auto schedule = Schedule::parse(job.scheduleText))
        job.schedule = *schedule;
    else if (!job.scheduleText.isEmpty())
        job.problem = schedule.error().message;
    return job;
}

} // namespace

QList<JobTemplate> JobTemplate::readAll(const Locations &locations, const QString &root)
{
    QList<JobTemplate> jobs;
    for (const bool isUsers : {true, false}) {
        const QDir folder((isUsers ? locations.userConfig : root + u"/.systole"_s) + u"/jobs"_s);
        for (const QFileInfo &file :
             folder.entryInfoList({u"*.md"_s}, QDir::Files, QDir::Name).mid(0, maxJobsInFolder)) {
            JobTemplate job{file.completeBaseName(), file.filePath(), isUsers};
            if (std::ranges::count(jobs, job.name, &JobTemplate::name) > 0)
                continue;
            if (!isUsers && !isWithin(file.canonicalFilePath(), root))
                job.problem = TemplateText::tr("It is a link that leads out of the project.");
            jobs.append(job.problem.isEmpty() ? readJob(job) : job);
        }
    }
    return jobs;
}

QList<Grant> JobTemplate::grants() const
{
    if (isUsers || !problem.isEmpty())
        return {};
    QStringList parts{body};
    const auto add = [&parts](const QString &field, const QString &value) {
        if (!value.isEmpty())
            parts.append(u"%1: %2"_s.arg(field, value));
    };
    for (const JobArgument &argument : arguments)
        add(u'$' + argument.name, argument.defaultValue.value_or(QString()));
    add(u"model"_s, model);
    add(u"allowed-tools"_s, allowedTools.join(u", "));
    add(u"disallowed-tools"_s, disallowedTools.join(u", "));
    add(u"max-budget-usd"_s, maxDollars ? QString::number(*maxDollars) : QString());
    add(u"check"_s, checkCommand);
    return {makeGrant(Grant::Kind::Job, parts.join(u'\n'), path, name)};
}

Result<QString> JobTemplate::promptFor(const QStringList &values) const
{
    QHash<QString, QString> given;
    QStringList names;
    bool isComplete = values.size() <= arguments.size();
    for (qsizetype index = 0; index < arguments.size(); ++index) {
        const JobArgument &argument = arguments[index];
        isComplete &= index < values.size() || argument.defaultValue;
        given.insert(argument.name, values.value(index, argument.defaultValue.value_or(QString())));
        names.append(argument.defaultValue ? u"[%1]"_s.arg(argument.name) : argument.name);
    }
    if (!isComplete)
        return fail(
            ErrorKind::InvalidInput,
            names.isEmpty()
                ? TemplateText::tr("The job “%1” takes no arguments.").arg(name)
                : TemplateText::tr("The job “%1” takes these arguments: %2").arg(name, names.join(u' ')));

    // A single pass ensures that text inside a value is never treated as a placeholder.
    static const QRegularExpression placeholder(uR"(\$(?|\{([^{}\s]+)\}|(\w+)))"_s,
                                                QRegularExpression::UseUnicodePropertiesOption);
    QString prompt;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : placeholder.globalMatch(body)) {
        prompt +=
            body.first(match.capturedStart()).sliced(end) + given.value(match.captured(1), match.captured());
        end = match.capturedEnd();
    }
    return prompt + body.sliced(end);
}

QJsonObject JobTemplate::flagsOver(QJsonObject flags) const
{
    QJsonObject permissions = flags[u"permissions"].toObject();
    permissions[u"allow"] =
        QJsonArray::fromStringList(permissions.value(u"allow").toVariant().toStringList() + allowedTools);
    permissions[u"deny"] =
        QJsonArray::fromStringList(permissions.value(u"deny").toVariant().toStringList() + disallowedTools);
    permissions[u"defaultMode"] = permissionModeNames.name(PermissionMode::Draft);
    flags[u"permissions"] = permissions;
    if (!model.isEmpty() && !flags.contains(u"model"))
        flags[u"model"] = resolveModelName(model);
    if (maxDollars && !flags.contains(u"maxBudgetUsd"))
        flags[u"maxBudgetUsd"] = *maxDollars;
    return flags;
}

} // namespace systole
