#include "core/permissions/Secrets.h"

#include "core/platform/Files.h"
#include "core/platform/RealPath.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QStringList under(const QString &folder, const QString &names)
{
    QStringList paths = folder.isEmpty() ? QStringList() : names.split(u' ');
    for (QString &path : paths)
        path.prepend(folder + u'/');
    return paths;
}

bool hasPasswordInUrl(const QString &text)
{
    static const QRegularExpression url(uR"(://[^/@\s]*:[^/@\s]+@)"_s);
    return text.contains(url);
}

} // namespace

QStringList secretStores(const Locations &locations)
{
    const QString inHome = u".ssh .gnupg .aws .azure .kube .docker/config.json .netrc .git-credentials "
                           u".pypirc .pgpass .my.cnf .vault-token "
                           ".password-store .cargo/credentials .cargo/credentials.toml .gem/credentials "
                           ".m2/settings.xml .m2/settings-security.xml .yarnrc .yarnrc.yml "
                           ".gradle/gradle.properties .terraformrc .terraform.d/credentials.tfrc.json "
                           ".cache/huggingface/token .oci .s3cfg "
                           ".boto .pki .mozilla .thunderbird .var/app snap/firefox snap/chromium .Xauthority "
                           ".claude .claude.json .codex "
                           ".npmrc .gemini .gemini/oauth_creds.json .bash_history .zsh_history "
                           ".python_history .psql_history .mysql_history "
                           // These files often export the tokens that the sandbox removes from the
                           // environment.
                           ".bashrc .bash_profile .profile .zshrc .zshenv .zprofile .env"_s;
    const QString inConfig = u"gh hub glab-cli git/credentials gcloud doctl op 1Password Bitwarden rclone "
                             u"sops containers/auth.json "
                             "github-copilot pypoetry/auth.toml composer/auth.json google-chrome chromium "
                             "BraveSoftware microsoft-edge "
                             "Slack discord Signal fish"_s;
    const QString inData = u"keyrings kwalletd fish/fish_history opencode/auth.json"_s;
    // The agents' key files are listed separately, because a user may open the folder that contains them.
    QStringList stores = locations.ownFolders() + QStringList{locations.claudeConfig, locations.codexConfig}
        + under(locations.claudeConfig, u".credentials.json"_s) + under(locations.codexConfig, u"auth.json"_s)
        + under(locations.home, inHome) + under(locations.home + u"/.config"_s, inConfig)
        + under(QFileInfo(locations.userConfig).path(), inConfig)
        + under(locations.home + u"/.local/share"_s, inData) + under(QFileInfo(locations.data).path(), inData)
        + under(qEnvironmentVariable("XDG_RUNTIME_DIR"), u"containers gnupg keyring gvfs"_s)
        + under(u"/etc"_s, u"shadow gshadow ssl/private"_s) + under(u"/run"_s, u"secrets"_s);
    // A store may be a symlink, for example into a dotfiles repository.
    for (const QString &store : QStringList(stores)) {
        if (::access(QFile::encodeName(store).constData(), F_OK) == 0)
            stores.append(realPath(store));
    }
    stores.removeDuplicates();
    return stores;
}

bool isSecretVariable(const QString &name, const QString &value)
{
    static const QRegularExpression secretName(
        uR"(TOKENS?(?![A-Z])|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|API_?KEY|ACCESS_KEY|PRIVATE_KEY)"
        R"(|_(KEY|PAT|PASS|PWD|DSN|JWT|COOKIE|AUTH)$|_AUTH_|^OP_SESSION|^BW_SESSION|^DBUS_|^XAUTHORITY$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(secretName) || hasPasswordInUrl(value);
}

QStringList configFilesWithSecrets()
{
    return {u".npmrc"_s, u".yarnrc"_s, u".yarnrc.yml"_s, u".m2/settings.xml"_s};
}

QByteArray configWithoutSecrets(const QString &name, const QByteArray &content)
{
    static const QRegularExpression secretElement(
        uR"(<!--.*?-->|<(servers|proxies)\b.*?</\1\s*>|<([\w.-]*(?:pass|token|secret|key|pwd|credential)[\w.-]*)>.*?</\2\s*>|(?<=://)[^/@\s<]*:[^/@\s<]+@)"_s,
        QRegularExpression::DotMatchesEverythingOption | QRegularExpression::CaseInsensitiveOption);
    if (name.endsWith(u".xml"))
        return decodeText(content).remove(secretElement).toUtf8();

    static const QRegularExpression secretKey(uR"(_auth|_password|npmAuth|\bkey\s*=)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
    QStringList lines = decodeText(content).split(u'\n');
    lines.removeIf([](const QString &line) { return line.contains(secretKey) || hasPasswordInUrl(line); });
    return lines.join(u'\n').toUtf8();
}

} // namespace systole
