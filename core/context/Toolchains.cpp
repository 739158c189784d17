#include "core/context/Toolchains.h"

#include "core/platform/Files.h"

#include <QDir>
#include <QDirIterator>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStandardPaths>

#include <array>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxSubfolders = 40;
constexpr qsizetype maxToolchains = 8;

/// A build file, and the command that usually runs its tests. `marker` is a second file that has to be there.
struct Toolchain {
    QStringView file;
    QStringView command;
    QStringView marker;
};

// Of the rows for one file, the first that fits counts.
constexpr auto toolchains = std::to_array<Toolchain>({
    {u"Cargo.toml", u"cargo test"},
    {u"go.mod", u"go test ./..."},
    {u"package.json", u"pnpm", u"pnpm-lock.yaml"},
    {u"package.json", u"yarn", u"yarn.lock"},
    {u"package.json", u"bun", u"bun.lock"},
    {u"package.json", u"npm"},
    {u"deno.json", u"deno test"},
    {u"pyproject.toml", u".venv/bin/python -m pytest", u".venv"},
    {u"pyproject.toml", u"uv run pytest", u"uv.lock"},
    {u"pyproject.toml", u"poetry run pytest", u"poetry.lock"},
    {u"pyproject.toml", u"pytest"},
    {u"setup.py", u"pytest"},
    {u"pytest.ini", u"pytest"},
    {u"tox.ini", u"tox"},
    {u"manage.py", u"python3 manage.py test"},
    {u"pom.xml", u"./mvnw test", u"mvnw"},
    {u"pom.xml", u"mvn test"},
    {u"build.gradle", u"./gradlew test", u"gradlew"},
    {u"build.gradle", u"gradle test"},
    {u"build.gradle.kts", u"./gradlew test", u"gradlew"},
    {u"build.gradle.kts", u"gradle test"},
    {u"CMakeLists.txt", u"ctest --test-dir build"},
    {u"meson.build", u"meson test -C build"},
    {u"Makefile", u"make"},
    {u"Gemfile", u"bundle exec rspec", u"spec"},
    {u"Gemfile", u"bundle exec rake test"},
    {u"composer.json", u"vendor/bin/phpunit"},
    {u"mix.exs", u"mix test"},
    {u"Package.swift", u"swift test"},
    {u"build.zig", u"zig build test"},
});

/// Only well-known names are passed on, so that no text of the project's gets into a reminder.
QStringList commandsOf(const Toolchain &toolchain, const QDir &folder, const WorkspaceView &workspace)
{
    const QString program = toolchain.command.toString();
    const bool isMakefile = toolchain.file == u"Makefile";
    if (!isMakefile && toolchain.file != u"package.json")
        return {program};
    const QString text =
        decodeText(workspace.read(folder.filePath(toolchain.file.toString())).value_or(QByteArray()));
    const QJsonObject scripts = QJsonDocument::fromJson(text.toUtf8())[u"scripts"].toObject();
    QStringList commands;
    for (const QString &name : {u"test"_s, u"check"_s, u"lint"_s, u"typecheck"_s, u"build"_s}) {
        if (isMakefile ? text.contains(QRegularExpression(u"(?m)^%1 *:(?!=)"_s.arg(name)))
                       : scripts.contains(name))
            commands.append(program + (isMakefile ? u" "_s : u" run "_s) + name);
    }
    return commands;
}

/// Adds a line for each toolchain in `folder` whose file is not `known`, and returns `known` with those
/// files.
QStringList describeToolchains(const QDir &folder, const WorkspaceView &workspace, QStringList known,
                               QStringList &lines)
{
    const auto has = [&](QStringView name) {
        return workspace.status(folder.filePath(name.toString())).kind != FileStatus::Kind::Missing;
    };
    for (const Toolchain &toolchain : toolchains) {
        if (known.contains(toolchain.file) || !has(toolchain.file) || !has(toolchain.marker))
            continue;
        known.append(toolchain.file.toString());
        const QString program = toolchain.command.toString().section(u' ', 0, 0);
        const bool isInstalled =
            program.contains(u'/') ? has(program) : !QStandardPaths::findExecutable(program).isEmpty();
        const QStringList commands = commandsOf(toolchain, folder, workspace);
        lines.append(u"%1: %2%3"_s.arg(QDir(workspace.root()).relativeFilePath(folder.filePath(known.last())),
                                       commands.isEmpty() ? program + u", but no test command"_s
                                                          : commands.join(u", "),
                                       isInstalled ? QString() : u" (%1 was not found)"_s.arg(program)));
    }
    return known;
}

} // namespace

std::optional<Message> toolchainReminder(const WorkspaceView &workspace)
{
    const QDir root(workspace.root());
    QStringList lines;
    // A build file below one of the same name is usually a part of that build.
    const QStringList atRoot = describeToolchains(root, workspace, {}, lines);
    QStringList folders;
    for (QDirIterator entries(workspace.files().nameOf(root.path()),
                              QDir::Dirs | QDir::NoSymLinks | QDir::NoDotAndDotDot);
         entries.hasNext() && folders.size() < maxSubfolders;)
        folders.append(entries.nextFileInfo().fileName());
    folders.sort();
    for (const QString &name : std::as_const(folders))
        describeToolchains(QDir(root.filePath(name)), workspace, atRoot, lines);
    if (lines.isEmpty())
        return std::nullopt;
    return noteToModel(
        escapeTags(
            u"The project's build files, and their usual test commands. Its own instructions come first.\n"_s
            + lines.mid(0, maxToolchains).join(u'\n')),
        u"toolchains"_s);
}

} // namespace systole
