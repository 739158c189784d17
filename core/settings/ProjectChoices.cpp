#include "core/settings/ProjectChoices.h"

#include "core/settings/SettingsFile.h"

#include <QCoreApplication>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int formatVersion = 1;

ProjectChoices choicesIn(const QJsonObject &file, const QString &root)
{
    const QJsonValue project = file[u"projects"][root];
    const auto texts = [&project](QStringView key) { return project[key].toVariant().toStringList(); };
    return {texts(u"allow"), texts(u"trusted"), texts(u"declined"), project[u"checkCommand"].toString()};
}

} // namespace

Result<ProjectChoices> ProjectChoices::load(const Locations &locations, const QString &root)
{
    const auto file = SettingsFile::read(locations.projectChoices());
    if (!file)
        return fail(file);
    if (file->values[u"version"].toInt() > formatVersion)
        return fail(ErrorKind::Unavailable,
                    QCoreApplication::translate("Settings", "%1 is from a newer Systole. Update Systole.")
                        .arg(locations.projectChoices()));
    return choicesIn(file->values, root);
}

Result<void> ProjectChoices::update(const Locations &locations, const QString &root,
                                    const std::function<void(ProjectChoices &)> &change)
{
    return SettingsFile::update(locations.projectChoices(), [&](QJsonObject &file) {
        ProjectChoices choices = choicesIn(file, root);
        change(choices);
        choices.allow.removeDuplicates();

        QJsonObject projects = file.value(u"projects").toObject();
        projects.insert(root,
                        QJsonObject{{u"allow"_s, QJsonArray::fromStringList(choices.allow)},
                                    {u"trusted"_s, QJsonArray::fromStringList(choices.trusted)},
                                    {u"declined"_s, QJsonArray::fromStringList(choices.declined)},
                                    {u"checkCommand"_s, choices.checkCommand}});
        file.insert(u"projects", projects);
        file.insert(u"version", std::max(formatVersion, file.value(u"version").toInt()));
    });
}

} // namespace systole
