#include "core/protocol/Diagnosis.h"

#include "core/base/EnumNames.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

QString reportOf(const Diagnoses &diagnoses)
{
    using enum Diagnosis::State;
    constexpr auto stateNames = enumNames<Diagnosis::State>(
        {{Passed, u"ok"}, {Skipped, u"skipped"}, {Warning, u"WARNING"}, {Failed, u"FAILED"}});
    static const QRegularExpression userInfo(uR"((?<=://)[^/\s]*@)"_s);
    static const QRegularExpression pathAndQuery(uR"((://[^\s/?]*)[/?][^\s)]*)"_s);
    QStringList lines;
    for (const Diagnosis &diagnosis : diagnoses) {
        QString text = diagnosis.text.simplified().remove(userInfo).replace(pathAndQuery, uR"(\1)"_s);
        lines.append(u"%1%2: %3"_s.arg(stateNames.name(diagnosis.state).leftJustified(9), diagnosis.subject,
                                       text.replace(QDir::homePath() + u'/', u"~/"_s)));
    }
    return lines.join(u'\n');
}

} // namespace systole
